import { expectRoutes } from '../testing/routes.js';

test('namespaces, resources, concerns and drawn files expand, with the callbacks of each action', () =>
  expectRoutes(
    {
      'config/routes.rb': `Rails.application.routes.draw do
  root "pages#home"
  %w[about terms].each { |name| get "/#{name}", to: "pages##{name}" }
  match "feed(/:page)" => "pages#home", via: [:get, :post]
  concern(:likeable) { post :like, on: :member }
  namespace :api, path: "v1" do
    resources :posts, only: %i[index update], concerns: :likeable, shallow: true do
      collection { get :search }
      resources :comments, only: [:create, :destroy]
    end
  end
  draw :account
end
`,
      'config/routes/account.rb': `scope "/me" do\n  resource :profile, only: :show\nend\n`,
      'app/controllers/application_controller.rb': `class ApplicationController < ActionController::Base\n  before_action :auth\n  def auth; end\nend\n`,
      'app/controllers/pages_controller.rb': `class PagesController < ApplicationController\n  skip_before_action :auth\n  def home; end\n  def about; end\nend\n`,
      'app/controllers/profiles_controller.rb': `class ProfilesController < ApplicationController\n  def show; end\nend\n`,
      'app/controllers/api/posts_controller.rb': `module Api
  class PostsController < ApplicationController
    before_action :load, except: %i[index search]
    def index; end
    def update; end
    def search; end
    def like; end
  end
end
`,
    },
    [
      'GET / PagesController.home',
      'GET /about PagesController.about',
      'GET /terms PagesController',
      ...['GET /feed', 'POST /feed', 'GET /feed/:page', 'POST /feed/:page'].map(
        (route) => `${route} PagesController.home`,
      ),
      'GET /v1/posts Api.PostsController.index [auth]',
      'PATCH /v1/posts/:id Api.PostsController.update [auth, load]',
      'PUT /v1/posts/:id Api.PostsController.update [auth, load]',
      'GET /v1/posts/search Api.PostsController.search [auth]',
      'POST /v1/posts/:id/like Api.PostsController.like [auth, load]',
      'POST /v1/posts/:post_id/comments -',
      'DELETE /v1/comments/:id -',
      'GET /me/profile ProfilesController.show [auth]',
    ],
  ));
