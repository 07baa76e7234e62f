import { check } from '../../testing/check-graph.js';

test('NestJS injects by type, by token and through a registered class', () =>
  check(
    {
      'store.ts': `import { Injectable } from '@nestjs/common';
        export abstract class Store {}
        export interface Mailer {}
        export const MAILER = Symbol();
        @Injectable() export class Disk extends Store {}
        @Injectable() export class Memory extends Store {}
        @Injectable() export class Smtp implements Mailer {}
        @Injectable() export class Log implements Mailer {}
        export const providers = [{ provide: Store, useClass: Disk }, { provide: MAILER, useClass: Smtp }];`,
      'users.ts': `import { Inject, Injectable as Service } from '@nestjs/common';
        import { MAILER, Mailer, Store } from './store';
        @Service() export class Users { constructor(private store: Store, @Inject(MAILER) private mailer: Mailer) {} }
        export class Plain { constructor(store: Store) {} }`,
    },
    ['Store', 'Disk', 'Mailer', 'Smtp'].map((name) => `INJECTS users.ts#Users -> store.ts#${name}`),
    [
      'INJECTS users.ts#Users -> store.ts#Memory',
      'INJECTS users.ts#Users -> store.ts#Log',
      'INJECTS users.ts#Plain -> store.ts#Store',
    ],
  ));

test('Angular injects with inject(), and Inversify through its bindings', () =>
  check(
    {
      'a.ts': `import { Component, inject } from '@angular/core';
        export class Auth {}
        @Component({}) export class Page { auth = inject(Auth); }
        export const guard = () => inject(Auth);`,
      'b.ts': `import { Container, inject, injectable } from 'inversify';
        const TYPES = { Weapon: Symbol.for('Weapon') };
        interface Weapon {}
        @injectable() class Sword implements Weapon {}
        @injectable() class Bow implements Weapon {}
        @injectable() class Ninja { @inject(TYPES.Weapon) weapon: Weapon; }
        new Container().bind<Weapon>(TYPES.Weapon).to(Sword);`,
    },
    ['INJECTS a.ts#Page -> a.ts#Auth', 'INJECTS a.ts#guard -> a.ts#Auth', 'INJECTS b.ts#Ninja -> b.ts#Sword'],
    ['INJECTS b.ts#Ninja -> b.ts#Bow'],
  ));

test('Spring injects through constructors, fields, Lombok and Kotlin', () =>
  check(
    {
      'A.java': `package app;
        import java.util.List;
        import lombok.RequiredArgsConstructor;
        import org.springframework.stereotype.*;
        interface Repo {} interface Pay {} class Clock {}
        @Repository class Jdbc implements Repo {}
        @Service class Card implements Pay {}
        @Service("cash") class Cash implements Pay {}
        @Configuration class Config { @Bean Clock clock() { return new Clock(); } }
        @Service @RequiredArgsConstructor class Orders { private final Repo repo; private final Pay pay; private Clock idle; }
        @Service class Till { @Autowired Clock clock; Till(@Qualifier("cash") Pay pay) {} }
        @Service class Audit { Audit(List<Pay> all) {} }`,
      'B.kt': `package app
import org.springframework.stereotype.Service
@Service
class Reports(private val repo: Repo)
`,
    },
    [
      'INJECTS A.java#Orders -> A.java#Jdbc',
      'INJECTS A.java#Orders -> A.java#Pay',
      'INJECTS A.java#Till -> A.java#Cash',
      'INJECTS A.java#Till -> A.java#Config.clock',
      'INJECTS A.java#Audit -> A.java#Card',
      'INJECTS B.kt#Reports -> A.java#Jdbc',
    ],
    [
      'INJECTS A.java#Orders -> A.java#Card',
      'INJECTS A.java#Orders -> A.java#Clock',
      'INJECTS A.java#Till -> A.java#Card',
    ],
  ));

test('ASP.NET injects the registered implementation', () =>
  check(
    {
      'A.cs': `using Microsoft.AspNetCore.Mvc;
        builder.Services.AddScoped<IRepo, Sql>();
        builder.Services.AddSingleton<IClock>(services => new Utc());
        builder.Services.AddScoped(typeof(IMail), typeof(Smtp));
        interface IRepo {} class Sql : IRepo {} class Fake : IRepo {}
        interface IClock {} class Utc : IClock {} class Local : IClock {}
        interface IMail {} class Smtp : IMail {} class Mute : IMail {}
        class Orders(IRepo repo, IMail mail) : ControllerBase { public void Get([FromServices] IClock clock) {} }`,
    },
    ['IRepo', 'Sql', 'Utc', 'Smtp'].map((name) => `INJECTS A.cs#Orders -> A.cs#${name}`),
    ['Fake', 'Local', 'Mute'].map((name) => `INJECTS A.cs#Orders -> A.cs#${name}`),
  ));
